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
        let driver = |program, output, whole_program| {
            Self::Driver(Driver::new(program, output, whole_program).into())
        };
        Ok(match (target, target.files()[0].language) {
            (Target::Classes(files), _) => {
                Self::Classes(Classes::new(work, *files, purpose).into())
            }
            (Target::List { file, class }, _) => driver(
                java::build(work, file, false)?.driver("list", class, &[])?,
                Output::Printed,
                None,
            ),
            (Target::Program { file, class }, Language::Java) => {
                let classes = java::build(work, file, false)?;
                driver(
                    classes.driver("main", class, &[])?,
                    Output::Printed,
                    Some(classes.program(class)?),
                )
            }
            (Target::Program { file, .. }, Language::C | Language::Cpp) => {
                Self::Program(Build::program(work, file).run(purpose)?)
            }
            (Target::Program { file, .. }, _) => Self::Program(script::program(work, file)?),
            (&Target::Function(call, _), language) => {
                let [count, takes] = call.driver_arguments();
                let program = match language {
                    Language::Java => java::build(work, call.file, true)?.driver(
                        "function",
                        &call.function.owners,
                        &[&call.function.name, count, takes],
                    )?,
                    Language::C | Language::Cpp => Build::function(work, call).run(purpose)?,
                    Language::Python | Language::JavaScript => script::function_driver(work, call)?,
                };
                driver(program, Output::Returned, None)
            }
        })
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
        let (language, run) = (target.files()[0].language, &failure.run);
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
        let error = ["runtime error: ", "AddressSanitizer: "]
            .iter()
            .find_map(|sign| report.split(sign).nth(1));
        let error =
            error.and_then(|error| error.lines().next()?.split(" on ").next()?.split(" 0x").next());
        failure.hint =
            failure.hint.take().or(error
                .map(|error| Hint::new(format!("A sanitizer found this there: {error}."), &[])));
        Some(location)
    }
}
