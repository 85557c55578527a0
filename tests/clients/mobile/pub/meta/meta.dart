// A stand-in for package:meta, which a generated client imports and does not use.
