"""Making a snapshot ready to run: its build, its Python packages and what it is shown."""
