//! A lesson's words as HTML. Whatever they hold, it runs nothing and loads nothing.

use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The converter recurses, so a longer formula could exhaust the stack.
const MAX_FORMULA_BYTES: usize = 400;
/// The elements and the attributes that a formula may have.
const MATHML_NAMES: &str = "math mi mn mo mtext mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover \
    mmultiscripts mprescripts mtable mtr mtd mstyle mphantom mpadded menclose display mathvariant lspace rspace stretchy form \
    largeop movablelimits minsize maxsize symmetric accent accentunder linethickness displaystyle scriptlevel width height \
    depth voffset notation style";

pub fn html(markdown: &str) -> String {
    let mut open_links = Vec::new();
    let safe = Parser::new_ext(markdown, Options::ENABLE_MATH).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        // An image leaves its description.
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            let is_allowed =
                ["#", "http://", "https://"].iter().any(|start| dest_url.to_ascii_lowercase().starts_with(start));
            open_links.push(is_allowed);
            is_allowed.then_some(event)
        }
        Event::End(TagEnd::Link) => open_links.pop()?.then_some(event),
        Event::InlineMath(latex) => Some(formula(&latex, MathDisplay::Inline)),
        Event::DisplayMath(latex) => Some(formula(&latex, MathDisplay::Block)),
        event => Some(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, safe);
    html
}

/// As MathML, or as it was typed if it cannot be read.
fn formula(latex: &str, display: MathDisplay) -> Event<'static> {
    let converted = (latex.len() <= MAX_FORMULA_BYTES)
        .then(|| LatexToMathML::default().convert_with_local_state(latex, display).ok());
    converted
        .flatten()
        .filter(|found| is_plain_mathml(&found.mathml))
        .map_or_else(|| Event::Code(format!("${latex}$").into()), |found| Event::InlineHtml(found.mathml.into()))
}

/// The converter copies some text as it is, such as an operator's name, so what it wrote is checked.
fn is_plain_mathml(mathml: &str) -> bool {
    let is_plain_tag = |tag: &str| {
        let parts: Vec<&str> = tag.split('"').collect();
        let mut names =
            parts.iter().step_by(2).flat_map(|part| part.split([' ', '=', '/'])).filter(|name| !name.is_empty());
        let mut values = parts.iter().skip(1).step_by(2);
        parts.len() % 2 == 1
            && names.all(|name| MATHML_NAMES.split(' ').any(|known| known == name))
            && values.all(|value| !value.contains(['(', '\\', '&']))
    };
    mathml.split('<').skip(1).all(|rest| rest.split_once('>').is_some_and(|(tag, _)| is_plain_tag(tag)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::io::model::tests::mutation::mutations;

    const HOSTILE: &str = "<script>alert(1)</script>\n\nA <img src=x onerror=alert(1)> ![cat](https://example.org/cat.png) \
        [a](javascript:alert(1)) [b]( JAVASCRIPT:x) [c](data:text/html,x) [d](//example.org) <mailto:a@b.c> \
        [e](#\"onclick=\"x) $\\text{<img src=x>}$ $\\operatorname{<b>}$ $\\operatorname{<mi/onclick=x>}$ $\\color{red\" onclick=\"x}x$ $a<b>c$ $\\tag{<i>}\\label{\"x}$";

    /// The names of its elements and of their attributes.
    fn markup(html: &str) -> Vec<String> {
        let tags = html.split('<').skip(1).map(|rest| rest.split('>').next().unwrap());
        let outside_quotes = tags.flat_map(|tag| tag.split('"').step_by(2));
        outside_quotes
            .flat_map(|part| part.split([' ', '=', '/']))
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect()
    }

    fn assert_harmless(markdown: &str) {
        let html = html(markdown);
        for name in markup(&html) {
            assert!(
                !["script", "img", "src", "b", "i"].contains(&name.as_str()) && !name.starts_with("on"),
                "{markdown}\n{html}"
            );
        }
        assert!(
            html.split("<a href=\"")
                .skip(1)
                .all(|link| link.starts_with('#') || link.to_lowercase().starts_with("http")),
            "{html}"
        );
    }

    #[test]
    fn raw_html_stays_text_and_nothing_is_loaded_or_run() {
        assert_harmless(HOSTILE);
        assert!(html(HOSTILE).contains("&lt;script&gt;alert(1)") && html(HOSTILE).contains(" cat "));
        mutations(HOSTILE.as_bytes(), 1).take(3000).for_each(|bytes| assert_harmless(&String::from_utf8_lossy(&bytes)));
    }

    #[test]
    fn emphasis_links_and_formulas_are_set_and_prices_are_not() {
        let set = html("*One* [two](https://example.org) [three](#lab&lesson=ring) $x^2$, at $5 or $6. $\\nothing{$}$");
        for part in [
            "<em>One</em>",
            "<a href=\"https://example.org\">",
            "href=\"#lab&amp;lesson=ring\"",
            "<msup>",
            "at $5 or $6.",
        ] {
            assert!(set.contains(part), "{part} in {set}");
        }
        for latex in [
            r"\frac{a}{b} < \sqrt[3]{x}",
            r"\sum_{i=1}^n \hat{w}_i \mathbf{x}",
            r"\operatorname{relu}\left(x\right)",
            r"\begin{cases} 1 & x > 0 \\ 0 & \text{else} \end{cases}",
        ] {
            assert!(html(&format!("$${latex}$$")).contains("<math"), "{latex}");
        }
        assert_eq!(html("$\\nothing$"), "<p><code>$\\nothing$</code></p>\n");
        assert!(html(&format!("${}x{}$", "{".repeat(50_000), "}".repeat(50_000))).contains("{{{x}}}"));
    }
}
