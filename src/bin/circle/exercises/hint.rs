//! Holds the advice that a report gives on a failure.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    pub text: String,
    /// The user can add these words to the command if the behaviour is intended.
    pub flags: Vec<String>,
}

impl Hint {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), flags: Vec::new() }
    }

    pub fn with_flags(self, flags: &[&str]) -> Self {
        Self { flags: flags.iter().map(|&flag| flag.to_owned()).collect(), ..self }
    }
}
