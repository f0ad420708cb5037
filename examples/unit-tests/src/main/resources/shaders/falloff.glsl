float attenuate(float distance) {
  if (distance <= 1.0) {
    return 1.0;
  }
  return 1.0 / (distance * distance);
}
