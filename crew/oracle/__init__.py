"""The kit for other engines: the protocol, the fixed vectors, and the conformance run."""
