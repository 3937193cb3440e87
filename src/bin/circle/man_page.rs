//! Holds `docs/circle.1` to the command line. It is a unit test, as only the binary can see that.

use std::io::{self, Write};
use std::{env, fs};

use clap::CommandFactory;
use clap_mangen::Man;

use crate::cli::Cli;

const PATH: &str = "docs/circle.1";

/// One page for all commands, so that there is one file to install.
fn render() -> io::Result<String> {
    let mut circle = Cli::command().disable_help_subcommand(true);
    circle.build();
    let (top, mut page) = (Man::new(circle.clone()), Vec::new());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_options_section(&mut page)?;
    for command in circle.get_subcommands() {
        let (man, mut part) = (Man::new(command.clone()), Vec::new());
        man.render_description_section(&mut part)?;
        man.render_synopsis_section(&mut part)?;
        man.render_options_section(&mut part)?;
        // Its columns and examples are laid out by hand.
        writeln!(part, ".PP\n.nf")?;
        man.render_extra_section(&mut part)?;
        writeln!(page, ".SH \"CIRCLE {}\"", command.get_name().to_uppercase())?;
        for line in String::from_utf8_lossy(&part).lines() {
            match line.strip_prefix(".SH ") {
                Some("DESCRIPTION" | "EXTRA") => {}
                Some(heading) => writeln!(page, ".SS {heading}")?,
                None => writeln!(page, "{line}")?,
            }
        }
        writeln!(page, ".fi")?;
    }
    Ok(String::from_utf8_lossy(&page).into_owned())
}

#[test]
fn the_man_page_is_current() {
    let page = render().unwrap();
    if env::var_os("RENEW").is_some() {
        fs::write(PATH, &page).unwrap();
    }
    assert!(
        fs::read_to_string(PATH).is_ok_and(|saved| saved == page),
        "run: RENEW=1 cargo test man_page"
    );
}
