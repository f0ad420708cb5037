package dev.spirvana.cli;

import dev.spirvana.Picture;
import dev.spirvana.error.InvalidInputException;
import java.awt.AWTError;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.HeadlessException;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import org.jspecify.annotations.Nullable;

/** The window of {@code render --window}. The calling thread draws, and Swing's only shows. */
final class Preview {
  private static final long FRAME_NANOS = 1_000_000_000 / 60;

  private final JFrame frame;
  private final Screen screen = new Screen();
  private final JTextArea problem = new JTextArea();

  private static final class Screen extends JComponent {
    private static final long serialVersionUID = 1;

    private transient @Nullable BufferedImage picture;

    @Override
    protected void paintComponent(Graphics graphics) {
      graphics.setColor(Color.BLACK);
      graphics.fillRect(0, 0, getWidth(), getHeight());
      if (picture != null) {
        graphics.drawImage(picture, 0, 0, getWidth(), getHeight(), null);
      }
    }
  }

  private Preview(String title, int width, int height) {
    problem.setEditable(false);
    problem.setLineWrap(true);
    problem.setWrapStyleWord(true);
    problem.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 13));
    problem.setBackground(new Color(0x501010));
    problem.setForeground(Color.WHITE);
    problem.setBorder(BorderFactory.createEmptyBorder(8, 8, 8, 8));
    problem.setVisible(false);
    screen.setLayout(new BorderLayout());
    screen.add(problem, BorderLayout.NORTH);
    screen.setPreferredSize(new Dimension(width, height));
    frame = new JFrame(title);
    frame.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
    frame.add(screen);
    frame
        .getRootPane()
        .registerKeyboardAction(
            event -> frame.dispose(),
            KeyStroke.getKeyStroke(KeyEvent.VK_ESCAPE, 0),
            JComponent.WHEN_IN_FOCUSED_WINDOW);
    frame.pack();
    frame.setVisible(true);
  }

  /** Draws the scene again and again, until the window is closed. */
  static void show(String title, int width, int height, LiveScene scene)
      throws InterruptedException {
    Preview preview = onSwingThread(() -> new Preview(title, width, height));
    Picture picture = Picture.blank(width, height);
    long start = System.nanoTime();
    long before = start;
    for (int frame = 0; preview.frame.isDisplayable(); frame++) {
      long now = System.nanoTime();
      BufferedImage drawn =
          scene.draw(picture, new Moment(frame, (now - start) / 1e9, (now - before) / 1e9))
              ? picture.toBufferedImage()
              : null;
      Dimension size = onSwingThread(() -> preview.update(drawn, scene.problem()));
      if (size.width > 0
          && size.height > 0
          && (size.width != picture.width() || size.height != picture.height())) {
        picture = Picture.blank(size.width, size.height);
      }
      before = now;
      TimeUnit.NANOSECONDS.sleep(FRAME_NANOS - (System.nanoTime() - now));
    }
  }

  /** Shows a frame, if there is a new one, and gives the size for the next. */
  private Dimension update(@Nullable BufferedImage drawn, String text) {
    if (drawn != null) {
      screen.picture = drawn;
      screen.repaint();
    }
    if (!problem.getText().equals(text)) {
      problem.setText(text);
      problem.setVisible(!text.isEmpty());
    }
    return screen.getSize();
  }

  private static <T> T onSwingThread(Callable<T> action) throws InterruptedException {
    FutureTask<T> task = new FutureTask<>(action);
    try {
      SwingUtilities.invokeLater(task);
      return task.get();
    } catch (AWTError | UnsatisfiedLinkError e) {
      throw noDisplay(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof HeadlessException ? noDisplay(e) : new IllegalStateException(e);
    }
  }

  private static InvalidInputException noDisplay(Throwable cause) {
    return new InvalidInputException(
        "--window needs a display, and a Java that is not headless. Write a file with -o instead",
        cause);
  }
}
