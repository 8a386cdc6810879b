"""Playing: the gRPC server, tables, clocks and faults. It knows no game by name."""
