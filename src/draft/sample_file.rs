//! A sample's input, with its answer.

pub struct SampleFile {
    pub name: String,
    pub input: String,
    pub answer: Option<String>,
}

impl SampleFile {
    /// The tokens of each line.
    pub fn lines(&self) -> Vec<Vec<&str>> {
        self.input.trim_end().lines().map(|line| line.split_whitespace().collect()).collect()
    }
}
