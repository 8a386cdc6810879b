"""A ladder in the browser: live with `facedown serve`, or as files with `facedown report`."""
