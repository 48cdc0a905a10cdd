//! How a command ends: with a status, or with a failure that replaces its result.

use std::process::ExitCode;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExitStatus {
    AllWell = 0,
    Mismatch = 1,
    BadInput = 2,
    Unavailable = 3,
}

impl ExitStatus {
    pub(crate) const HELP: &str = "Exit status:
  0  all is well
  1  a mismatch, a failed answer, or a finding that is an error or a warning
  2  bad usage, or input that does not compile or is unsupported
  3  the back end asked for is missing, or a limit was reached";
}

impl From<ExitStatus> for ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(status as u8)
    }
}

/// Why a command has no result. Under `--json` it is `error: {kind, message}`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Usage(String),
    /// A named file could not be read or written.
    #[error("{path}: {error}")]
    File { path: String, error: std::io::Error },
    #[error("{0}")]
    MissingBackend(String),
    #[error("{0}")]
    Limit(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
}

impl Failure {
    pub(crate) fn usage(message: impl ToString) -> Self {
        Self::Usage(message.to_string())
    }

    /// For `map_err` on an operation on `path`.
    pub(crate) fn file(path: &std::path::Path) -> impl FnOnce(std::io::Error) -> Self {
        move |error| Self::File { path: path.display().to_string(), error }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Usage(_) => "usage",
            Self::File { .. } | Self::Output(_) => "io",
            Self::MissingBackend(_) => "missing-backend",
            Self::Limit(_) => "limit",
        }
    }

    pub(crate) fn status(&self) -> ExitStatus {
        match self {
            Self::Usage(_) | Self::File { .. } | Self::Output(_) => ExitStatus::BadInput,
            Self::MissingBackend(_) | Self::Limit(_) => ExitStatus::Unavailable,
        }
    }
}
