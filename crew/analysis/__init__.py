"""The designer's tools: check a mission, solve a deal, compare two missions, rate one."""
