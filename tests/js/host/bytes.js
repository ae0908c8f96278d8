// Buffer, the text codecs and structuredClone.
const buffer = Buffer.from("é😀");
assertEqual(["hex", "base64", "base64url", "utf8"].map((name) => buffer.toString(name)), ["c3a9f09f9880", "w6nwn5iA", "w6nwn5iA", "é😀"]);
assertEqual(Buffer.from("aG k=x", "base64").toString(), "hi");
assertTrue(Buffer.isBuffer(buffer.subarray(1)) && Buffer.concat([buffer.slice(0, 1), buffer.slice(1)]).equals(buffer));
assertEqual([buffer.indexOf("😀"), buffer.readUInt16BE(0), buffer.readInt16LE(0), Buffer.alloc(5).write("é😀")], [2, 0xc3a9, -22077, 2]);
const numbers = Buffer.alloc(12);
assertEqual([numbers.writeDoubleBE(1.5, numbers.writeInt32LE(-2)), numbers.readDoubleBE(4), numbers.readInt32LE()], [12, 1.5, -2]);
assertThrows(RangeError, () => numbers.readInt32LE(9));

const decoder = new TextDecoder();
assertEqual([...new TextEncoder().encode("\ufeffa😀")].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).join(""), "a😀");
assertThrows(TypeError, () => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(0xff)));
assertEqual(atob(btoa("\xff\0a")), "\xff\0a");

const original = { map: new Map(), when: new Date(5), bytes: Uint8Array.of(1) };
original.map.set(original, original.bytes);
const copy = structuredClone(original);
assertTrue(copy.bytes !== original.bytes && copy.map.get(copy) === copy.bytes && copy.when.getTime() === 5);
assertEqual(assertThrows(DOMException, () => structuredClone({ f() {} })).name, "DataCloneError");
