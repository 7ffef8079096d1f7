//! The package and the classes of a Java file, which decide what it must be called and how it is started.

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    pub package: Option<String>,
    pub public_class: Option<String>,
    /// The top-level classes that have a `main`.
    pub main_classes: Vec<String>,
}

/// The names and the other characters of a text, without its comments and literals.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start();
            let Some((open, close)) = skipped.into_iter().find(|pair| text.starts_with(pair.0)) else { break };
            let mut rest = text[open.len()..].chars();
            while !rest.as_str().starts_with(close) {
                if rest.next()? == '\\' && !open.starts_with('/') {
                    rest.next();
                }
            }
            text = &rest.as_str()[close.len()..];
        }
        let length = text.find(|c| !is_name(c)).unwrap_or(text.len()).max(text.chars().next()?.len_utf8());
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let (mut outline, mut depth, mut is_public, mut class) = (Self::default(), 0, false, "");
        for pair in tokens(text).collect::<Vec<_>>().windows(2) {
            match (depth, pair[0], pair[1]) {
                (_, "{", _) => depth += 1,
                (_, "}", _) => depth -= 1,
                (0, "package", name) => outline.package = Some(name.into()),
                (0, "public", _) => is_public = true,
                (0, "class" | "interface" | "enum" | "record", name) => {
                    class = name;
                    if std::mem::take(&mut is_public) {
                        outline.public_class.get_or_insert(name.into());
                    }
                }
                (1, "void", "main") => outline.main_classes.push(class.into()),
                _ => {}
            }
        }
        outline
    }

    /// The class to start.
    pub fn main_class(&self) -> &str {
        let mut mains = self.main_classes.iter().map(String::as_str);
        let first = mains.clone().next().or(self.public_class.as_deref());
        mains.find(|&class| class == "Main").or(first).unwrap_or("Main")
    }

    /// What to change before a judge that saves the file as `class`.java, and looks for that class, can run it.
    pub fn changes_for(&self, class: &str, starts_it: bool) -> Vec<String> {
        let started = Some(self.main_class()).filter(|_| starts_it);
        let misnamed = started.into_iter().chain(self.public_class.as_deref()).find(|&name| name != class);
        let package = self.package.iter().map(|package| format!("remove the line `package {package};`"));
        let renaming = misnamed.map(|name| match started {
            Some(started) if started != class => format!("rename the class {name} to {class}"),
            _ => format!("let no class but {class} be public, as {name} is"),
        });
        package.chain(renaming).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_literals_and_inner_classes_do_not_count() {
        let outline = Outline::of(
            "/*\npackage old;\n*/ // public class Old {\nclass Board { char c = '{'; String s = \"\\\"{\"; }\n\
             public final class Main {\npublic class Inner { void main() {} }\npublic static void main(String[] a) {} }",
        );
        assert_eq!(outline.main_classes, ["Main"]);
        assert!(outline.changes_for("Main", true).is_empty(), "{outline:?}");
    }

    #[test]
    fn each_change_is_named() {
        let changes = |text| Outline::of(text).changes_for("Main", true).join(", ");
        assert_eq!(
            changes("package a.b; class Q { static void main(String[] a) {} }"),
            "remove the line `package a.b;`, rename the class Q to Main"
        );
        assert!(changes("public class Q {} class Main { void main() {} }").contains("as Q is"));
        assert_eq!(changes("\"never closed"), "");
    }
}
