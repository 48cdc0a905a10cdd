//! Finds indexing faults in CUDA programs, fixes them and grades exercises.
