"""The bundled bots for Texas hold'em."""
