"""The Facedown referee. Bots need only the `facedown` package, and never import this one."""
