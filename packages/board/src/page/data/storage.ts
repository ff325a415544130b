// A browser may be set to block storage, and then even a look at it throws. The page works on, and forgets when it closes.

function probe(): Storage | undefined {
  try {
    localStorage.setItem("bayline-probe", "");
    localStorage.removeItem("bayline-probe");
    return localStorage;
  } catch {
    return undefined;
  }
}

const lasting = probe();
const passing = new Map<string, string>();

export const isStorageBlocked: boolean = lasting === undefined;

export function stored(key: string): string | undefined {
  return lasting?.getItem(key) ?? passing.get(key);
}

export function store(key: string, value: string): void {
  if (lasting) lasting.setItem(key, value);
  else passing.set(key, value);
}

export function unstore(key: string): void {
  lasting?.removeItem(key);
  passing.delete(key);
}
