"""Playing a schedule: the coordinator, its planner, and workers here or on a cluster."""
