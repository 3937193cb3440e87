import java.lang.reflect.Array;
import java.util.Arrays;

/** The values are in an array that the source never seems to make or to write. */
public class CircularList<T> {
    private Object[] values = {};

    public void add(T value) {
        values = Arrays.copyOf(values, values.length + 1);
        Array.set(values, values.length - 1, value);
    }

    @SuppressWarnings("unchecked")
    public T current() {
        return values.length == 0 ? null : (T) values[0];
    }

    public void next() {
        if (values.length > 0) add(remove());
    }

    public T remove() {
        T value = current();
        values = Arrays.copyOfRange(values, Math.min(1, values.length), values.length);
        return value;
    }

    public String toString() {
        return Arrays.toString(values).replace(" ", "");
    }
}
