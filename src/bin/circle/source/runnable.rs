//! Builds a target in its own language, into something that the checker can run.

use anyhow::Result;

use super::classes::{self, Classes};
use super::language::Language;
use super::native::{Build, Purpose};
use super::target::Target;
use super::work::Work;
use super::{java, script};
use crate::checker::verdict::{Failure, Location};
use crate::exercises::exercise::Hint;
use crate::process::driver::{Driver, Output};
use crate::process::program::Program;
use crate::process::runner::Runner;

pub enum Runnable<'a> {
    Program(Program),
    Driver(Box<Driver>),
    Classes(Box<Classes<'a>>),
}

impl<'a> Runnable<'a> {
    /// The driver of a function gives what the function returns, until [`Self::read_printed`] is called.
    pub fn build(work: &'a Work, target: &Target<'a>, purpose: Purpose) -> Result<Self> {
        let (program, output, whole_program) = match (target, target.language()) {
            (Target::Classes(files), _) => {
                return Ok(Self::Classes(Classes::new(work, *files, purpose).into()));
            }
            (Target::List { file, class }, _) => {
                (java::build(work, file, false)?.driver("list", class, &[])?, Output::Printed, None)
            }
            (Target::Program { file, class }, Language::Java) => {
                let classes = java::build(work, file, false)?;
                (
                    classes.driver("main", class, &[])?,
                    Output::Printed,
                    Some(classes.program(class)?),
                )
            }
            (Target::Program { file, .. }, Language::C | Language::Cpp) => {
                return Build::program(work, file).run(purpose).map(Self::Program);
            }
            (Target::Program { file, .. }, _) => {
                return script::program(work, file).map(Self::Program);
            }
            (&Target::Function(call, _), language) => {
                let driver = match language {
                    Language::Java => java::function_driver(work, call),
                    Language::C | Language::Cpp => Build::function(work, call).run(purpose),
                    Language::Python | Language::JavaScript => script::function_driver(work, call),
                };
                (driver?, Output::Returned, None)
            }
        };
        Ok(Self::Driver(Driver::new(program, output, whole_program).into()))
    }

    pub fn runner(&self) -> &dyn Runner {
        match self {
            Self::Program(program) => program,
            Self::Driver(driver) => &**driver,
            Self::Classes(classes) => &**classes,
        }
    }

    /// Makes a function's driver give what the function prints.
    pub fn read_printed(&mut self) {
        if let Self::Driver(driver) = self {
            driver.output = Output::Printed;
        }
    }

    /// Finds the user's line in a crash. In C and C++ only a sanitizer can tell, and it names the error too.
    pub fn locate(
        &self,
        work: &'a Work,
        target: &Target<'a>,
        failure: &mut Failure,
    ) -> Option<Location> {
        let (language, run) = (target.language(), &failure.run);
        let (build, input) = match (self, target) {
            _ if !language.is_native() => {
                return work.locate(language, &format!("{}\n{}", run.stderr_start, run.stderr_end));
            }
            (Self::Classes(built), _) => {
                let (structure, level, input) = classes::parts(&failure.input).pop()?;
                (built.build(structure, level).ok()?, input)
            }
            (_, &Target::Function(call, _)) => (Build::function(work, call), failure.input.clone()),
            _ => (Build::program(work, target.files()[0]), failure.input.clone()),
        };
        let report = build.sanitizer_report(&input, false)?;
        let location = work.locate(language, &report)?;
        failure.hint = failure.hint.take().or_else(|| sanitizer_hint(&report));
        Some(location)
    }
}

fn sanitizer_hint(report: &str) -> Option<Hint> {
    let signs = ["runtime error: ", "AddressSanitizer: "];
    let error = signs.iter().find_map(|sign| report.split(sign).nth(1))?;
    let error = error.lines().next()?.split(" on ").next()?.split(" 0x").next()?;
    Some(Hint::new(format!("A sanitizer found this there: {error}.")))
}
