"""The bundled bots for Liar's Dice."""
