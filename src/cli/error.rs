//! Why a command fails.

/// Why a command could not be carried out.
#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Order(#[from] crate::schedule::OrderError),
    #[error(transparent)]
    Registry(#[from] crate::rule::RegistryError),
    #[error(transparent)]
    Read(#[from] crate::read::ReadError),
    #[error(transparent)]
    Library(#[from] crate::library::Error),
    #[error(transparent)]
    Lab(#[from] crate::lab::LabError),
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
}
