"""What every cog is built from: declaring handlers, replying, and handling errors."""
