package circle_driver;

import static circle_driver.Driver.TYPED;
import static circle_driver.Driver.json;
import static circle_driver.Driver.number;
import static circle_driver.Driver.quoted;
import static circle_driver.Driver.reply;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Calls a method of a list of any shape, with each number in the form that the method takes. */
final class AnyList implements Driver.Part {
    private static final String MISREAD = "{\"threw\":\"Input\"}";

    private Object list;
    private Nodes nodes;

    /** Each argument starts with a letter for its form, and only "i" is for a primitive type. */
    @Override
    public void obey(Driver driver, String[] all) throws Exception {
        list = driver.objects[0];
        nodes = driver.nodes;
        boolean reads = all[all.length - 1].startsWith("<");
        String[] words = Arrays.copyOf(all, all.length - (reads ? 1 : 0));
        TYPED.set(reads ? all[all.length - 1].substring(1) + "," : "");
        Method found = null;
        for (Class<?> owner = driver.type; found == null && owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                Class<?>[] types = method.getParameterTypes();
                boolean fits = method.getName().equals(words[1]) && types.length == words.length - 2 && !method.isBridge();
                for (int i = 0; fits && i < types.length; i++) {
                    fits = types[i].isPrimitive() == words[i + 2].startsWith("i") && (!nodes.isOwn(types[i]) || words[i + 2].matches("[nm].*"));
                }
                found = fits ? method : found;
            }
        }
        try {
            Object[] arguments = new Object[words.length - 2];
            for (int i = 0; found != null && i < arguments.length; i++) {
                arguments[i] = inForm(found.getParameterTypes()[i], words[i + 2].charAt(0), words[i + 2].substring(1));
            }
            if (found == null) {
                throw new IllegalArgumentException();
            }
            found.setAccessible(true);
            long started = System.nanoTime();
            Object returned = found.invoke(list, arguments);
            long nanos = System.nanoTime() - started;
            // The text of a node or a list is the work of another method.
            String value = returned != null && nodes.isOwn(returned.getClass()) ? "{\"type\":\"\"}" : json(returned);
            String result = found.getReturnType() == void.class ? "" : ",\"returned\":" + value;
            reply(TYPED.isMisread() ? MISREAD : "{\"nanos\":" + nanos + result + "}");
        } catch (InvocationTargetException | IllegalArgumentException thrown) {
            if (words[0].equals("do")) {
                throw thrown;
            }
            Throwable error = thrown.getCause() == null ? thrown : thrown.getCause();
            reply(TYPED.isMisread() ? MISREAD : "{\"threw\":" + quoted(error.getClass().getSimpleName()) + "}");
        }
    }

    private Object inForm(Class<?> wanted, char form, String digits) throws Exception {
        if (form == 'a') {
            int[] numbers = Arrays.stream(digits.split(",")).mapToInt(Integer::parseInt).toArray();
            List<Integer> boxed = new ArrayList<>();
            Arrays.stream(numbers).forEach(boxed::add);
            return wanted.isArray() ? numbers : boxed;
        } else if (form != 'm') {
            return inForm(wanted, Integer.parseInt(digits));
        }
        List<Object> found = new ArrayList<>();
        found.add(list);
        nodes.objects(found);
        for (Object node : found) {
            for (Field field : wanted.isInstance(node) ? node.getClass().getDeclaredFields() : new Field[0]) {
                field.setAccessible(true);
                if (nodes.held(field.get(node), new ArrayList<>(), false).replace("\"", "").equals(digits)) {
                    return node;
                }
            }
        }
        throw new IllegalArgumentException();
    }

    private Object inForm(Class<?> wanted, int number) throws Exception {
        if (wanted == String.class) {
            // A literal is shared in the same way, so code that compares with == works as in its author's demo.
            return String.valueOf(number).intern();
        } else if (wanted == Double.class) {
            return (double) number;
        } else if (!nodes.isOwn(wanted)) {
            return number(wanted, BigInteger.valueOf(number));
        }
        // The constructor of an inner class also takes the list.
        int outer = wanted.isMemberClass() && !Modifier.isStatic(wanted.getModifiers()) ? 1 : 0;
        for (Constructor<?> constructor : wanted.getDeclaredConstructors()) {
            Class<?>[] types = constructor.getParameterTypes();
            if (types.length == outer + 1 && !nodes.isOwn(types[outer])) {
                constructor.setAccessible(true);
                Object value = inForm(types[outer], number);
                return constructor.newInstance(outer == 0 ? new Object[] {value} : new Object[] {list, value});
            }
        }
        throw new IllegalArgumentException();
    }
}
