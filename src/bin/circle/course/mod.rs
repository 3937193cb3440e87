//! Takes a class of students from a platform's download to its gradebook.
//!
//! 1. `download` and `platform` read the download, and `students` finds each student's work in it.
//! 2. `rows` matches the students to the rows of the gradebook, before any work is graded.
//! 3. Each student gets a `mark`, by the scheme in `points`.
//! 4. `ledger` decides which marks are entered, and what needs the teacher's attention.
//! 5. `folder` saves it all, with each student's `feedback` and one `upload` for the platform.

mod download;
mod feedback;
pub mod folder;
pub mod ledger;
pub mod mark;
pub mod platform;
pub mod points;
pub mod rows;
pub mod students;
mod upload;
