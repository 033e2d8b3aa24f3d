"""Each shortcut of `crew.shortcuts` refutes only what the plain constraints refute."""
