"""An open book and its reader: what the window, the commands and the service call."""
