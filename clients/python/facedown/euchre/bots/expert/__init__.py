"""The bundled `expert`. This folder is the whole bot."""
