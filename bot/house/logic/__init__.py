"""What a wish to change the rules comes to."""
