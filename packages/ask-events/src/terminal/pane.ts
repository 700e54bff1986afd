/** A window on some lines that are too many for their place. */
export class Pane {
  top = 0;
  height = 0;
  private length = 0;

  get above(): number {
    return this.top;
  }

  get below(): number {
    return Math.max(0, this.length - this.top - this.height);
  }

  /** Such as `↑2 ↓10`, or nothing if all is in view. */
  get more(): string {
    return [this.above > 0 && `↑${this.above}`, this.below > 0 && `↓${this.below}`].filter(Boolean).join(" ");
  }

  fit(length: number, height: number): void {
    this.length = length;
    this.height = height;
    this.scroll(0);
  }

  /** False if it could not move. */
  scroll(by: number): boolean {
    const before = this.top;
    this.top = Math.max(0, Math.min(this.top + by, this.length - this.height));
    return this.top !== before;
  }

  /** Scrolls as little as it takes to show the lines from `first` to `last`, or else the first of them. */
  reveal(first: number, last: number): void {
    this.scroll(Math.min(first, Math.max(this.top, last - this.height + 1)) - this.top);
  }

  slice<Item>(lines: readonly Item[]): (Item | undefined)[] {
    return Array.from({ length: this.height }, (_, row) => lines[this.top + row]);
  }
}
