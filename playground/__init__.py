"""The Workings app: lessons, their charts, the player, and the shell and server around them."""
