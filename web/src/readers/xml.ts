/** The host's side of web/readers/expat.c. */
import type { Address, Imports, Lack, Memory } from "./memory.js";

/** DOMParser would expand entities, so a DOCTYPE that declares anything never reaches it. */
const DECLARATIONS = /<!DOCTYPE(?:[^<>["']|"[^"]*"|'[^']*')*\[/;

/** XML states its own encoding, by a byte-order mark or in its first line. */
function statedEncoding(bytes: Uint8Array): string {
    const start = String.fromCharCode(...bytes.subarray(0, 100));
    if (start.startsWith("\xFF\xFE")) return "utf-16le";
    if (start.startsWith("\xFE\xFF")) return "utf-16be";
    return /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(start)?.[1] ?? "utf-8";
}

export function xmlImports(memory: Memory, lack: Lack): Imports {
    const { c } = memory;
    let failure = "";

    /** The reader stops this at its limit for nesting. */
    function visit(parser: Address, node: Node): boolean {
        if (node instanceof Text) return c.fk_web_xml_text(parser, memory.lendText(node.data)) === 1;
        if (!(node instanceof Element)) return true;
        const name = memory.lendText(node.tagName);
        const pairs = Array.from(node.attributes).flatMap((pair) => [pair.name, pair.value]);
        const list = Int32Array.from([...pairs.map((text) => memory.lendText(text)), 0]);
        return c.fk_web_xml_start(parser, name, memory.lend(new Uint8Array(list.buffer))) === 1
            && Array.from(node.childNodes).every((child) => visit(parser, child))
            && c.fk_web_xml_end(parser, name) === 1;
    }

    function parse(parser: Address, text: string): boolean {
        if (DECLARATIONS.test(text) && !c.fk_web_xml_declarations(parser)) return false;
        if (typeof DOMParser === "undefined") {
            failure = lack("XML needs DOMParser, which Node and workers lack; load it in a page, or pack a .fkb");
            return false;
        }
        const tree = new DOMParser().parseFromString(text, "application/xml");
        const error = tree.querySelector("parsererror");
        if (!error) return visit(parser, tree.documentElement);
        const words = (error.querySelector("div") ?? error.firstChild)?.textContent ?? "";
        failure = words.replace(/^Location:.*/m, "").replace(/\s+/g, " ").replace(/:? $|:$/, "");
        return false;
    }

    return {
        host_parse_xml(parser, address, size, encoding) {
            const bytes = memory.view(address, size);
            const label = encoding ? memory.textAt(encoding) : statedEncoding(bytes);
            let text;
            try {
                text = new TextDecoder(label, { fatal: true }).decode(bytes);
            } catch {
                failure = `it cannot be read as ${label}; save it again as UTF-8`;
                return false;
            }
            return parse(parser, text);
        },
        host_xml_error: () => memory.lendText(failure),
    };
}
