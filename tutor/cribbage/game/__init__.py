"""A whole game in any variant: `engine` runs it, and `view` is what one seat may see of it."""
