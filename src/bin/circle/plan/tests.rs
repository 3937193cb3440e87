//! Plans, from strings.
