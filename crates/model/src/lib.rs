//! CUDA launch geometry: which thread touches which element.
