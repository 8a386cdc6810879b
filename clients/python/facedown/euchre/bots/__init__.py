"""The bundled Euchre bots. Each is one file, and a fair start for a bot of your own."""
