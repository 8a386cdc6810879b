"""A submission: its snapshot, manifest, build, sandbox and process."""
