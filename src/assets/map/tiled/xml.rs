//! TMX, TSX and TX.

use super::element::{Element, gid, whole};
use crate::assets::limits::{MAX_MAP_XML_NODES, check_map_elements, check_nesting};
use crate::assets::sheet::shortened;
use crate::error::Cause;
use roxmltree::{Document, Node, ParsingOptions};

pub(super) fn parse(source: &str) -> Result<Element, Cause> {
    // Old maps name a DTD, but entities could make a small file stand for a huge one.
    if source.contains("<!ENTITY") {
        return Err("it defines XML entities, which Tiled never does".into());
    }
    let nodes_limit = MAX_MAP_XML_NODES;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    let start = source.len() - source.trim_start().len();
    let document =
        Document::parse_with_options(&source[start..], options).map_err(|cause| match cause {
            roxmltree::Error::NodesLimitReached => format!(
                "it has more than {nodes_limit} XML nodes; save its layers as CSV or base64"
            ),
            cause => format!("it is not well-formed XML: {cause}"),
        })?;
    let mut converter = Converter { source, start, counted: 0, line: 1, elements: 0 };
    Ok(converter.convert(document.root_element(), 0)?)
}

struct Converter<'a> {
    source: &'a str,
    /// Where the document starts in the source.
    start: usize,
    /// How much of the source has had its lines counted.
    counted: usize,
    line: usize,
    elements: usize,
}

impl Converter<'_> {
    fn line_of(&mut self, node: Node) -> usize {
        let at = self.start + node.range().start;
        self.line += self.source[self.counted..at].matches('\n').count();
        self.counted = at;
        self.line
    }

    fn convert(&mut self, node: Node, depth: usize) -> Result<Element, String> {
        let line = self.line_of(node);
        self.elements += 1;
        check_nesting(depth)
            .and_then(|()| check_map_elements(self.elements))
            .map_err(|cause| format!("line {line}: {cause}"))?;
        let attributes =
            node.attributes().map(|it| (it.name().to_ascii_lowercase(), it.value().into()));
        let mut element = Element {
            tag: node.tag_name().name().to_ascii_lowercase(),
            line: Some(line),
            attributes: attributes.collect(),
            ..Element::default()
        };
        let lists_tiles = matches!(&*element.tag, "data" | "chunk");
        for child in node.children() {
            if child.is_text() {
                element.text.extend(child.text());
            } else if lists_tiles && child.has_tag_name("tile") {
                let text = child.attribute("gid").unwrap_or("0");
                element.numbers.push(whole(text.trim()).and_then(gid).ok_or_else(|| {
                    format!(
                        "line {}: \"{}\" is not a tile's gid",
                        self.line_of(child),
                        shortened(text)
                    )
                })?);
            } else if child.is_element() {
                element.children.push(self.convert(child, depth + 1)?);
            }
        }
        Ok(element)
    }
}
