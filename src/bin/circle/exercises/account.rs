//! Says what a whole program did inside, in the step that first went wrong. It never changes a verdict.

#[derive(Clone, Default)]
pub struct Account {
    pub opening: String,
    pub calls: Vec<Made>,
    /// Each is a sentence, or a few.
    pub facts: Vec<String>,
    /// The methods that give a wrong answer, the innermost first. Each has the sentences that show it.
    pub wrong_methods: Vec<(String, String)>,
}

/// One call that the program made.
#[derive(Clone)]
pub struct Made {
    pub owner: String,
    pub code: String,
    pub effect: String,
    /// Each is a method and a line in it, the innermost first.
    pub callers: Vec<(String, u64)>,
    /// The file and the line of the call, once the source has been read.
    pub place: String,
}
