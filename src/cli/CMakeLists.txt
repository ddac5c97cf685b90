# The tool.
