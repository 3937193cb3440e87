//! Takes more than the sandbox allows, but only so much more that no machine is harmed without one.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;
use std::process::Command;
use std::{env, thread};

use crate::{hang, has};

const MIB: usize = 1 << 20;

pub fn run() {
    if has("takes-memory") {
        (0..25).for_each(|_| std::mem::forget(black_box(vec![1_u8; 100 * MIB])));
    } else if has("writes-logs") || has("writes-hidden-logs") {
        for name in ["a.log", "b.log", "c.log"] {
            let mut log = File::create(name).unwrap();
            if has("writes-hidden-logs") {
                fs::remove_file(name).unwrap();
            }
            (0..100).for_each(|_| log.write_all(&vec![1; MIB]).unwrap());
            std::mem::forget(log);
        }
    } else if has("nests-folders") {
        (0..5000)
            .for_each(|_| fs::create_dir("a").and_then(|()| env::set_current_dir("a")).unwrap());
    } else if has("starts-threads") {
        (0..1000).for_each(|_| drop(thread::spawn(hang)));
    } else if has("starts-processes") {
        (0..1000).for_each(|_| drop(Command::new("sleep").arg("60").spawn()));
    } else {
        return;
    }
    hang();
}
