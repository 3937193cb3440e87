//! Writes the calls of a case as code in the student's own language.

use itertools::Itertools;

use crate::languages::language::Style;
use crate::process::call::Call;

pub fn as_code(calls: &[Call], Style { new, member, end, comment }: &Style) -> String {
    let (mut code, mut class) = (String::new(), "");
    for call in calls {
        if let Call::New { class: latest, .. } = call {
            class = latest;
        }
        // An object of `CircularList` is called `list`, and one of `ArrayGame` is called `game`.
        let word = class[class.rfind(char::is_uppercase).unwrap_or(0)..].to_lowercase();
        let name = |&object: &usize| if object == 0 { &word } else { "other" };
        let line = match call {
            Call::New { object, arguments, .. } => {
                format!("{} = {new}{class}({})", name(object), arguments.iter().join(", "))
            }
            Call::Method { object, name: method, arguments } => {
                format!("{}{member}{method}({})", name(object), arguments.iter().join(", "))
            }
            Call::Copy { object, original } => {
                format!("{} = {new}{class}(*{})", name(object), name(original))
            }
            Call::Assign { object, original } => format!("*{} = *{}", name(object), name(original)),
            Call::Destroy { object } => format!("delete {}", name(object)),
            Call::Text { .. } | Call::CountBlocks | Call::Function { .. } => continue,
        };
        code += &format!("{line}{end}\n");
    }
    if calls.iter().any(|call| matches!(call, Call::Text { .. })) {
        code += &format!("{comment} After each call, the list is printed.\n");
    }
    code
}
