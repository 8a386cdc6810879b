"""A running bot: its processes, the warden, its limits and the sandboxes."""
