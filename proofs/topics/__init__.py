"""The theorems, one file a topic. The first line of a file names its topic."""
