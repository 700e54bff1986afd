export default function changes(): void {}
