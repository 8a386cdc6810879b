"""Finding where a bot loses, by putting its turns to a mentor."""
