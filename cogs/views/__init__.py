"""How things look in Discord: values in, screens out."""
