/** Something to know of a file, which is worded anew for a person who has never met a mapping or a field's name. */
export interface Notice {
  forProgram: string;
  forPerson: string;
}

export function notice(forProgram: string, forPerson: string = forProgram): Notice {
  return { forProgram, forPerson };
}
