export { type ImportOptions, type ImportResult, importOrders, type RowProblem } from "./import-orders.ts";
export { loadMapping, type Mapping, type MappingInput, MappingNeededError } from "./mapping.ts";
export type { OrderRow } from "./order-reader.ts";
export { type BadRow, type OrderFile, type ReadOptions, readOrders } from "./read-orders.ts";
export { type Retune, type RetuneFile, readRetunes } from "./read-retunes.ts";
export type { Source } from "./source.ts";
export type { ColumnUse, FileSummary } from "./summary.ts";
export { EXPORT_FORMATS, type ExportFormat, writeEvents, writeOrders } from "./write.ts";
