//! Takes a class of students from a platform's download to its gradebook.
//!
//! 1. `download` and `platform` read the download, and `class` finds each `student` in it.
//! 2. `rows` matches the students to the rows of the gradebook, before any work is graded.
//! 3. Each student gets a `mark`, by the scheme in `points`.
//! 4. `doubts` says what needs the teacher's attention, and `ledger` decides which marks are entered.
//! 5. `folder` saves it all: the `tables`, each student's `sources` and `feedback`, one `upload` for the
//!    platform, and the `record` that a second run reads.

pub mod class;
pub mod doubts;
mod download;
mod feedback;
pub mod folder;
pub mod ledger;
pub mod mark;
pub mod platform;
pub mod points;
pub mod record;
pub mod rows;
mod sources;
pub mod student;
mod tables;
mod upload;
