//! Tells a mistake in the command line from any other error, because it has its own exit code.

/// A malformed, out-of-range or conflicting flag that clap cannot see by itself.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Returns a [`UsageError`] from the current function, as `bail!` returns any other error.
macro_rules! bad_usage {
    ($($message:tt)*) => {
        return Err($crate::io::usage::UsageError(format!($($message)*)).into())
    };
}
pub(crate) use bad_usage;
