"""Playing on the workers of a Dask cluster. It needs the `cluster` extra."""
