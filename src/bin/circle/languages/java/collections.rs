//! Reads the source code for the group `collections`: it has no arrays or collections, and a generic list.

use tree_sitter::Node;

use crate::checker::verdict::{Failure, FailureKind};
use crate::exercises::hint::Hint;
use crate::exercises::list::class::CIRCULAR_LIST;
use crate::languages::language::{Entry, EntryKind, Role, SourceFile};
use crate::languages::outline::tree::{descendants, field, line_of};
use crate::process::call::Class;

const HINT: &str =
    "The assignment allows no arrays and no collections. Keep the values in your own linked nodes.";

#[rustfmt::skip]
const CLASSES: [&str; 26] = [
    "ArrayList", "LinkedList", "Vector", "Stack", "ArrayDeque", "PriorityQueue", "HashSet",
    "LinkedHashSet", "TreeSet", "HashMap", "LinkedHashMap", "TreeMap", "Hashtable", "EnumMap",
    "IdentityHashMap", "WeakHashMap", "CopyOnWriteArrayList", "CopyOnWriteArraySet", "ConcurrentHashMap",
    "ConcurrentLinkedQueue", "ConcurrentLinkedDeque", "ConcurrentSkipListMap", "ConcurrentSkipListSet",
    "ArrayBlockingQueue", "LinkedBlockingQueue", "LinkedBlockingDeque",
];

/// These methods of these classes make a collection. An empty class stands for any object.
#[rustfmt::skip]
const FACTORIES: [(&str, &[&str]); 7] = [
    ("", &["split", "toCharArray", "toList"]),
    ("List", &["of", "copyOf"]),
    ("Set", &["of", "copyOf"]),
    ("Map", &["of", "ofEntries", "copyOf"]),
    ("EnumSet", &["of", "allOf", "noneOf", "range", "copyOf"]),
    ("Collections", &["nCopies", "list", "singleton", "singletonList", "singletonMap"]),
    ("Collectors", &["toSet", "toMap", "toCollection", "groupingBy", "toUnmodifiableList"]),
];

pub fn judge(entry: &Entry<'_>) -> Option<Failure> {
    first_use(&entry.files).or_else(|| not_generic(entry))
}

fn not_generic(entry: &Entry<'_>) -> Option<Failure> {
    let EntryKind::Class(Class { name, is_generic: true, .. }, _) = entry.kind else { return None };
    let file = entry.file();
    let is_it = |node: &Node<'_>| {
        node.kind() == "class_declaration" && field(*node, "name", &file.text) == *name
    };
    let class = descendants(file.outline.tree.root_node()).find(is_it)?;
    let hint = format!("Write `class {name}<T>`, and use T as the type of the values.");
    class.child_by_field_name("type_parameters").is_none().then(|| Failure {
        hint: Some(Hint::new(hint)),
        location: class.child_by_field_name("name").map(|name| file.location(line_of(name))),
        ..Failure::without_case(FailureKind::Forbidden, format!("{name} is not generic"))
    })
}

/// Finds the first forbidden use in `files`, which are those that the game needs.
fn first_use(files: &[&SourceFile]) -> Option<Failure> {
    let mut own = files.iter().filter(|file| file.role != Role::Provided);
    own.find_map(|file| {
        let tree = &file.outline.tree;
        // The list class may have a `main` that only tests it.
        let tests = file
            .functions()
            .filter(|main| main.name == "main" && main.owner() == Some(CIRCULAR_LIST.name));
        let is_tested =
            |node: &Node<'_>| tests.clone().all(|main| !main.bytes.contains(&node.start_byte()));
        let mut nodes = descendants(tree.root_node()).filter(is_tested);
        let (node, what) =
            nodes.find_map(|node| Some((node, forbidden(node, &file.text, files)?)))?;
        Some(Failure {
            hint: Some(Hint::new(HINT)),
            location: Some(file.location(line_of(node))),
            ..Failure::without_case(FailureKind::Forbidden, format!("the code {what}"))
        })
    })
}

/// Says what `node` does, if that is forbidden.
fn forbidden(node: Node<'_>, text: &str, files: &[&SourceFile]) -> Option<String> {
    // A student's own class may have a standard name, such as `LinkedList`.
    let standard = |spelled: &str| {
        let path =
            spelled.trim_start_matches("extends").split('<').next().unwrap_or_default().trim();
        let name = path.rsplit('.').next().unwrap_or_default();
        let is_own = !path.starts_with("java.") && files.iter().any(|file| file.defines_type(name));
        (!is_own).then(|| name.to_owned())
    };
    let collection = |spelled| standard(spelled).filter(|name| CLASSES.contains(&&**name));
    let has_child = |kind| node.children(&mut node.walk()).any(|child| child.kind() == kind);
    let whole = &text[node.byte_range()];
    match node.kind() {
        "object_creation_expression" => {
            Some(format!("creates a standard {}", collection(field(node, "type", text))?))
        }
        "method_reference" if has_child("new") => {
            Some(format!("creates a standard {}", collection(whole.split("::").next()?)?))
        }
        "superclass" => Some(format!("extends the standard {}", collection(whole)?)),
        "array_creation_expression" if has_child("dimensions_expr") => {
            Some("creates an array".to_owned())
        }
        "assignment_expression" | "update_expression" => {
            (node.named_child(0)?.kind() == "array_access").then(|| "writes to an array".to_owned())
        }
        "method_invocation" => {
            let (object, method) = (field(node, "object", text), field(node, "name", text));
            let is_on = |class: &str| match class {
                "" => files.iter().flat_map(|file| file.functions()).all(|own| own.name != method),
                _ => standard(object).is_some_and(|name| name == class),
            };
            let (class, _) =
                FACTORIES.iter().find(|(class, made)| made.contains(&method) && is_on(class))?;
            Some(format!("calls {}", [*class, method].join(".").trim_start_matches('.')))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checker::verdict::ShownCase;
    use crate::process::call::Ability;

    /// Gives the line and the reason of the breach in a list class that has `start` and `members`.
    fn breach(start: &str, members: &str) -> Option<(u64, String)> {
        let code = format!("class {start} {{\n{members} }}");
        let files = SourceFile::all(&[("CircularList.java", &code)]);
        let kind = EntryKind::Class(&CIRCULAR_LIST, Ability::Methods);
        let failure = judge(&Entry { kind, files: vec![&files[0]] })?;
        assert!(failure.kind == FailureKind::Forbidden);
        let ShownCase::None { reason } = failure.shown else { panic!("a breach has no case") };
        Some((failure.location.unwrap().line, reason))
    }

    #[test]
    fn arrays_and_collections_are_named_with_their_line() {
        for (members, cause) in [
            ("Object all = new java.util.ArrayList<T>();", "creates a standard ArrayList"),
            ("Object all = new Object[9];", "creates an array"),
            ("int[] sizes = {0}; { sizes[0]++; }", "writes to an array"),
            ("Object words = \"a b\".split(\" \");", "calls split"),
        ] {
            assert_eq!(breach("CircularList<T>", members), Some((2, format!("the code {cause}"))));
        }
    }

    #[test]
    fn a_class_of_the_students_own_may_have_a_standard_name() {
        assert_eq!(breach("CircularList<T>", "class Stack {} Stack all = new Stack();"), None);
    }

    #[test]
    fn a_class_named_t_does_not_make_a_list_generic() {
        let reason = "CircularList is not generic".to_owned();
        assert_eq!(breach("CircularList", "static class T {}"), Some((1, reason)));
    }
}
