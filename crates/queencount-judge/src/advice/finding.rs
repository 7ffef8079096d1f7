//! The two strengths of advice. This is the only place that writes their opening words.

/// A claim about this program, for evidence that singles one mistake out.
pub fn claim(mistake: impl std::fmt::Display) -> String {
    format!("likely mistake: {mistake}")
}

/// What was seen, its usual causes, and how to tell which it is, for evidence that only narrows things down.
pub fn doubt(seen: &str, causes: &[&str], check: &str) -> Vec<String> {
    let mut lines = vec![format!("possible causes: {seen}. Among the reasons for that:")];
    lines.extend(causes.iter().map(|cause| format!("  - {cause}")));
    lines.push(format!("  to tell them apart: {check}"));
    lines
}
