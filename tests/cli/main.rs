//! The `circle` binary, run as users and their scripts run it.

mod accounts;
mod advice;
mod archives;
mod as_handed_in;
mod assignment_cpp;
mod assignment_java;
#[cfg(target_os = "linux")]
mod autograders;
mod batch;
mod bench;
mod builds;
mod census;
mod check;
mod check_running;
mod classes;
mod compilers;
mod completions;
mod counts;
mod deal;
mod deal_forms;
#[cfg(unix)]
mod docs;
#[path = "../support/faults.rs"]
mod fault_tables;
mod faults;
mod faults_in_source;
mod feedback_zip;
mod files;
mod fixtures;
mod flags;
mod functions;
mod grade;
mod gradebook;
mod hand_ins;
mod input;
mod josephus;
mod list;
#[cfg(target_os = "linux")]
mod machine;
mod marks;
mod menu;
#[path = "../support/model.rs"]
mod model;
mod moodle;
mod name_lists;
mod nochoice;
#[cfg(unix)]
mod outputs;
mod platforms;
mod plots;
mod regrade;
#[cfg(target_os = "linux")]
mod right_work;
mod ring;
mod run;
#[cfg(target_os = "linux")]
mod sandbox;
mod save;
mod schemes;
#[path = "../support/seeded.rs"]
mod seeded;
mod slips;
#[cfg(target_os = "linux")]
mod streams;
mod structures;
mod student;
mod survivor;
#[cfg(target_os = "linux")]
mod teacher;
#[cfg(target_os = "linux")]
mod terminal;
mod unused_code;
mod whose_work;
mod work;
