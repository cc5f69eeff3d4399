"""`python -m playground` is the `workings` command."""

from playground.server.command import main

main()
